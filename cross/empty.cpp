// What any program weighs: the sizes in the manual are measured above this one's.

int main() { return 0; }
