const a = 1; const a = 1; const a = 1; const a = 1; const a = 1; const a = 1; const a = 1; 
