"""The actions of the menus, buttons and shortcuts, and the controllers that they call."""
