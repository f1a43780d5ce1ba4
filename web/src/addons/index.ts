export { AddonsPanel } from "./AddonsPanel";
