// Must compile under --strict against the types that openapi-typescript makes with no options.
import createClient from "openapi-fetch";
import type { components, paths } from "./minesweeper.js";

type Game = components["schemas"]["Game"];

export async function firstClick(baseUrl: string): Promise<Game["board"]> {
  const anyone = createClient<paths>({ baseUrl });
  const guest = await anyone.POST("/v1/players", { body: { name: "Ada" } });
  if (guest.error) throw new Error(guest.error.code || "gateway");
  const headers = { authorization: `Bearer ${guest.data.access_token}` };
  const api = createClient<paths>({ baseUrl, headers });

  // `mode`, `flagged` and `warm_up` have defaults, and so may be left out.
  const { data: game } = await api.POST("/v1/games", { body: { difficulty: "expert" } });
  if (!game) throw new Error("No game");
  const params = { path: { id: game.id } };
  await api.POST("/v1/games/{id}/flag", { params, body: { version: 0, row: 0, col: 0 } });
  const { data, error } = await api.POST("/v1/games/{id}/moves", {
    params,
    body: { version: 1, moves: [{ action: "reveal", row: 8, col: 8 }] },
  });
  if (data) return data.board;
  if (error.code === "version_conflict" && error.game) return error.game.board;
  throw new Error("detail" in error ? error.detail : error.message);
}

export async function leader(baseUrl: string): Promise<string | undefined> {
  const api = createClient<paths>({ baseUrl });
  const { data } = await api.GET("/v1/leaderboards/{difficulty}", {
    params: { path: { difficulty: "expert" }, query: { period: "weekly" } },
  });
  // @ts-expect-error A custom board has no leaderboard.
  await api.GET("/v1/leaderboards/{difficulty}", { params: { path: { difficulty: "custom" } } });
  return data?.entries[0]?.player.name;
}
