"""Qt's controls, sized in ems and styled by resources/styles. A click never gives them the keyboard focus."""
