"""Results, reports, plots and explanations for networks with lateral inhibition."""
