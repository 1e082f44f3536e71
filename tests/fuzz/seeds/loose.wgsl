enable f16;
@group(0) @binding(0) var<storage, read> s: array<f32, 2>;
@vertex
fn vs(@location(3) @interpolate(flat) a: vec2<i32>, @location(0) b: f16) -> @builtin(position) vec4f {
  var c = s[a.x];
  if c < 1.0 { c += f32(b); } else if c > 2e-1 { c = -c; }
  return vec4f(c);
}
