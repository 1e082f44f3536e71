const K = 1;
