int count_odd();

int main() { return count_odd() == 2 ? 0 : 1; }
