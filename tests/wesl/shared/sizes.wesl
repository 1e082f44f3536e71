const SIZE = 4;
