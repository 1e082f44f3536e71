const SIZE = 8;
