import "./campaigns.css";

export { CampaignsPanel } from "./CampaignsPanel";
export { SaveStatus } from "./SaveStatus";
export { StorageWarnings } from "./StorageWarnings";
