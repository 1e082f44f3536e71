alias M = mat4x4f;
struct Vertex {
    m0:M, m1:M, m2:M, m3:M, m4:M, m5:M, m6:M, m7:M, m8:M, m9:M, m10:M, m11:M, m12:M, m13:M, m14:M,
    m15:M, m16:M, m17:M, m18:M, m19:M, m20:M, m21:M, m22:M, m23:M, m24:M, m25:M, m26:M, m27:M,
    m28:M, m29:M, m30:M, m31:M, m32:M, m33:M, m34:M, m35:M, m36:M, m37:M, m38:M, m39:M, m40:M,
    m41:M, m42:M, m43:M, m44:M, m45:M, m46:M, m47:M, m48:M, m49:M, m50:M, m51:M, m52:M, m53:M,
    m54:M, m55:M, m56:M, m57:M, m58:M, m59:M, m60:M, m61:M, m62:M, m63:M, m64:M,
}
fn get_vertex(i: u32) -> Vertex { return Vertex(); }
@compute @workgroup_size(1) fn cs() { _ = get_vertex(0); }
