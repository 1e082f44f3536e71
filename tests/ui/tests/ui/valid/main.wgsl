// The main file.
enable f16;
diagnostic(off, derivative_uniformity); // Why.
const MAIN = 1h;
