mod bridge;
mod games;
mod table;
