const SKY = 1;
