import { onPlayerChange, onPlayerNotice } from "./api/session.js";
import { finishSignIn, isSignInAnswer } from "./api/sign-in.js";
import { clearAndReload, startRouter } from "./router.js";
import { showPlay } from "./screens/play.js";
import { deviceStore, watchOtherTabs } from "./storage.js";
import { isolatedName } from "./ui/format.js";
import "./ui/profile.js";
import { notify, notifyError, showConnection } from "./ui/notices.js";

showConnection();

const answer = new URLSearchParams(location.search);
if (isSignInAnswer(answer)) {
  history.replaceState(null, "", `${location.pathname}#/settings`);
  await finishSignIn(answer).then(
    ({ player }) => notify(`Signed in as ${isolatedName(player)}.`),
    notifyError,
  );
}

onPlayerChange(clearAndReload);
onPlayerNotice(notify);
startRouter(
  {
    leaderboards: {
      title: "Leaderboards",
      load: async () => (await import("./screens/leaderboards.js")).leaderboards,
    },
    daily: {
      title: "Daily challenge",
      load: async () => (await import("./daily/screen.js")).daily,
      styles: ["css/daily.css"],
    },
    learn: {
      title: "Learn",
      load: async () => (await import("./learn/screen.js")).learn,
      styles: ["css/learn.css"],
    },
    games: {
      title: "Your games",
      load: async () => (await import("./screens/games.js")).games,
    },
    import: {
      title: "Import recordings",
      load: async () => (await import("./imports/screen.js")).importScreen,
      styles: ["css/imports.css"],
    },
    settings: {
      title: "Settings",
      load: async () => (await import("./screens/settings.js")).settings,
    },
    moderation: {
      title: "Moderation",
      load: async () => (await import("./moderation/screen.js")).moderation,
      styles: ["css/replay.css", "css/chart.css", "css/moderation.css"],
    },
    players: {
      title: "Player",
      load: async () => (await import("./players/screen.js")).playerPage,
      styles: ["css/chart.css", "css/players.css"],
    },
    following: {
      title: "Following",
      load: async () => (await import("./players/following.js")).following,
    },
    race: {
      title: "Race",
      load: async () => (await import("./race/screen.js")).race,
      styles: ["css/replay.css", "css/race.css", "css/race-layout.css", "css/race-replays.css"],
    },
    replay: {
      title: "Replay",
      load: async () => (await import("./screens/replay.js")).watchReplay,
      styles: ["css/replay.css", "css/replay-analysis.css"],
    },
  },
  showPlay,
);

addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (!files.length) return;
  event.preventDefault();
  location.hash = "#/import";
  import("./imports/queue.js").then(({ importFiles }) => importFiles(files), notifyError);
});

// Only a device that has a match (see race/tracked.js) loads what tells of its start and rematch.
const loadRaceAlerts = () => import("./race/alerts.js").catch(() => {});
if (deviceStore.namesUnder("seated.").length) void loadRaceAlerts();
watchOtherTabs("seated.", loadRaceAlerts);
