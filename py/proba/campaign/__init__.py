"""All that has been played and agreed, and the commands that change it. One subject a folder."""
