export const é = "é"; export const = 1;
