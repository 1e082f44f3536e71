/// Calls `pull_shader!` on a list of copies of one path. Each `*` doubles their number.
macro_rules! repeated {
    ([] $($path:tt)+) => { vertex_pull::pull_shader!([$($path),+]) };
    ([* $($more:tt)*] $($path:tt)+) => { repeated!([$($more)*] $($path)+ $($path)+) };
}
