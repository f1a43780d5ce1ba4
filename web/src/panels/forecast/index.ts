export { ForecastPanel } from "./ForecastPanel";
