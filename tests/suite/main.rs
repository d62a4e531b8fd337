//! Every test that needs nothing outside the checkout, in one program so that it links once.

mod commands;
mod flight;
mod loading;
mod terrain;
