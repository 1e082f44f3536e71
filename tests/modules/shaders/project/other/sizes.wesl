const SIZE = 16;
