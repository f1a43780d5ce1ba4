/** The players' window is the same page as the GM's, at another address. */
export const isTableScreen = location.hash === "#screen";
