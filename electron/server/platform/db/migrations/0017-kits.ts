import { type Migration, runScript } from './migration.ts'

const TABLES = `
create table kits (
  id $id, owner_id integer not null references users (id), name text not null, content text not null,
  version integer not null default 1
);
alter table hosts add column reproductive_state text;
alter table hosts add column siss_geo_number text;
alter table hosts add column sinan_number text;
alter table hosts add column gal_number text;
`

export const kitsAndHostNumbers: Migration = { main: (tx) => runScript(tx, TABLES) }
