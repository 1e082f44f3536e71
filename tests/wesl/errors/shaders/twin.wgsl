const K = 2;
