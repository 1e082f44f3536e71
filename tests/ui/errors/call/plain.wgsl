@vertex fn vs() -> @builtin(position) vec4f { return vec4f(); }
