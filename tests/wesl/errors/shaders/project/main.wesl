const C = package::lib::K;
