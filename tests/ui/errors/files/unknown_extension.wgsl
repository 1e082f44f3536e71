// The second file.
enable f17;
