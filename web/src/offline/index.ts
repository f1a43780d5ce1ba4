export { About } from "./About";
export { OfflineNotice } from "./OfflineNotice";
