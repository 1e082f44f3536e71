const WATER = 1;
