/**
 * Every schema of docs/openapi.json by its name, and some types derived from them.
 * `npm run api-types`, which is part of linting, generates the imported file.
 */

import type * as api from "../../../../../build/api-types.js";

export type * from "../../../../../build/api-types.js";

export type Move = Required<api.BatchMove>;
export type Action = Move["action"];
export type Position = api.Result["mine_cells"][number];
export type Shape = Pick<api.Game, "rows" | "cols">;
export type Leaderboard = api.Leaderboard & Partial<Pick<api.MyLeaderboard, "me">>;
export type Player = api.PlayerName;
export type Me = api.Profile;
export type Provider = api.SignIn;
