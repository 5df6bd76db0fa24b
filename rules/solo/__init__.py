"""Playing without a GM: simulated fights, forecasts and the oracle. It knows no system."""
