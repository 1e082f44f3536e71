const SHARED = 1;
