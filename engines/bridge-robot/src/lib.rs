//! Double-dummy analysis, and a robot that bids and plays.
