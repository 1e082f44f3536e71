import package::lib::clear;
