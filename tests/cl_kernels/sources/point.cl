typedef struct {
  uint id;
  float x;
  float y;
} point;
