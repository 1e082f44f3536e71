fn neighbour(i: u32) -> vec4f { return vec4f(); }

@vertex fn vs(@location(0) position: vec4f) -> @builtin(position) vec4f { return position - neighbour(0); }
