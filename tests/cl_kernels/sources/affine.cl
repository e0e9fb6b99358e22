typedef struct {
  uint scale;
  uint shift;
} affine;

affine then(affine a, affine b) {
  const affine both = {a.scale * b.scale, a.shift * b.scale + b.shift};
  return both;
}
