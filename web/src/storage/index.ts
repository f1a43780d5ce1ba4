export { boot, restartPython } from "./boot";
export { type Demo, demos, openDemo } from "./campaigns";
export { pickFile } from "./disk";
export { exportCharacter, exportHouseRules, importCharacter, importHouseRules } from "./exchange";
export { openCampaignFile } from "./files";
export { exportLog, olderEntries, storedEntry } from "./log";
export { getPicture, pictureUrl, putPicture } from "./pictures";
export { firstVisit, openCampaign, saveState, starting } from "./status";
