// A triangle
// Größe
