//! What other compilers accepted before the transform, they accept after it.

mod case;
mod lines;
mod ours;
mod theirs;

use case::Case;
use compilers_tests::{Writer, glslang, tint};
use naga::ShaderStage;

/// Asserts that `compiler` accepts each case that it accepted before, and that most are such.
fn assert_still_accepted(
    cases: &[&Case],
    compiler: impl Fn(&[(&Case, bool)]) -> Vec<compilers_tests::Verdict>,
) {
    let after = compiler(&cases.iter().map(|&case| (case, true)).collect::<Vec<_>>());
    let refused: Vec<_> = (cases.iter().zip(after))
        .filter_map(|(&case, verdict)| Some((case, verdict.err()?)))
        .collect();
    let before = compiler(
        &refused
            .iter()
            .map(|&(case, _)| (case, false))
            .collect::<Vec<_>>(),
    );
    let mut faults = Vec::new();
    for ((case, error), before) in refused.iter().zip(before) {
        match before {
            Err(error) if !case.is_ours => println!("refused before too: {}: {error}", case.name),
            _ => faults.push(format!("{}: {error}", case.name)),
        }
    }
    println!(
        "{} of {} accepted",
        cases.len() - refused.len(),
        cases.len()
    );
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    assert!(
        refused.len() * 4 < cases.len(),
        "the compiler refuses most things"
    );
}

fn all() -> Vec<&'static Case> {
    ours::CASES.iter().chain(theirs::CASES.iter()).collect()
}

fn assert_writes(writer: Writer) {
    assert_still_accepted(&all(), |cases| {
        let write = |&(case, after): &(&Case, bool)| case.write(writer, after).map(drop);
        cases.iter().map(write).collect()
    });
}

#[test]
fn spirv() {
    assert_writes(Writer::Spirv);
}

#[test]
fn msl() {
    assert_writes(Writer::Msl);
}

#[test]
fn hlsl() {
    assert_writes(Writer::Hlsl);
}

/// naga's GLSL, in the lowest version that the manual promises for the case, through glslang.
#[test]
fn glsl() {
    let cases: Vec<_> = all()
        .into_iter()
        .filter(|case| case.essl.is_some())
        .collect();
    assert_still_accepted(&cases, |cases| {
        let write =
            |&(case, after): &(&Case, bool)| case.write(Writer::Essl(case.essl.unwrap()), after);
        let written: Vec<_> = cases.iter().map(write).collect();
        let stages: Vec<_> = written.iter().flatten().flatten().cloned().collect();
        let mut verdicts = glslang(&stages).into_iter();
        let of_case = |stages: Result<Vec<_>, String>| {
            verdicts
                .by_ref()
                .take(stages?.len())
                .collect::<Vec<_>>()
                .into_iter()
                .collect()
        };
        written.into_iter().map(of_case).collect()
    });
}

#[test]
fn chromes_tint() {
    assert_still_accepted(&all(), |cases| {
        tint(
            &cases
                .iter()
                .map(|&(case, after)| case.text(after))
                .collect::<Vec<_>>(),
        )
    });
}

#[test]
fn texture_queries_need_the_transform_on_glsl_es() {
    let mut queries = ours::CASES
        .iter()
        .filter(|case| case.essl.is_some() && case.text(false).contains("textureNum"))
        .peekable();
    assert!(queries.peek().is_some());
    for case in queries {
        let written = case.write(Writer::Essl(case.essl.unwrap()), false);
        assert!(
            !written.is_ok_and(|stages| glslang(&stages).iter().all(Result::is_ok)),
            "{}",
            case.name
        );
    }
}

#[test]
fn the_tools_can_refuse() {
    // naga accepts this, so it also shows that the compiler is not naga.
    let [bad, good] = ["fn f(@location(0) a: f32) {}", "fn f(a: f32) {}"];
    assert!(matches!(tint(&[bad, good])[..], [Err(_), Ok(())]));
    let stage = |call| {
        (
            ShaderStage::Vertex,
            format!("#version 300 es\nvoid main() {{ {call}; }}"),
        )
    };
    assert!(matches!(
        glslang(&[stage("abs(1)"), stage("findMSB(1)")])[..],
        [Ok(()), Err(_)]
    ));
}
