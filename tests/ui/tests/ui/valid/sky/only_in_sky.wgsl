const ONLY = 1;
