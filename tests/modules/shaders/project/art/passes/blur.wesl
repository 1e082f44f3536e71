@compute @workgroup_size(package::sizes::SIZE)
fn blur() {}
