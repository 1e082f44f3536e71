@vertex fn vs(@location(0) p: vec4f) -> @builtin(position) vec4f { return p; }
