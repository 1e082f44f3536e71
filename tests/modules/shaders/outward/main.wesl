import package::sizes::SIZE;

@compute @workgroup_size(SIZE) fn cs() {}
