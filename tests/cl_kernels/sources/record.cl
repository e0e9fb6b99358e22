typedef struct {
  uint words[64];
} record;

// Keeps the earlier's first word, and adds up the others.
record merge(record a, record b) {
  for (int k = 1; k < 64; ++k) a.words[k] += b.words[k];
  return a;
}
