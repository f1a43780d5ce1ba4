export { boot, restartPython } from "./boot";
export { type Demo, demos, newCampaign, openDemo } from "./campaigns";
export { pickFile, readText, saveFile } from "./disk";
export { exportCharacter, exportHouseRules, importCharacter, importHouseRules } from "./exchange";
export { openCampaignFile } from "./files";
export { exportLog, olderEntries, storedEntry } from "./log";
export { getPicture, pictureUrl, putPicture, setPictureSource } from "./pictures";
export { firstVisit, openCampaign, pythonFailure, saveState, starting } from "./status";
