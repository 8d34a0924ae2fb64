import { type Migration, runScript } from './migration.ts'

const LAB = `
create table field_copies (
  uuid $key primary key, name text not null, projects text, people text not null, sites text not null,
  answered text not null, pair_key text not null, proof_hash text not null, created_at text not null,
  last_sync_at text, revoked_at text
);
create table touched_rows (change_set_id integer not null, entity $key not null, entity_id integer not null);
create index touched_rows_change_set on touched_rows (change_set_id);
create table row_aliases (uuid $key primary key, same_as $key not null);
create table disputes (
  id $id, uuid $key not null unique, copy_uuid $key not null, change_set_id integer not null,
  user_id integer not null references users (id), kind text not null, message text not null, row_uuid $key not null,
  host_uuid $key, rival_uuid $key, changes text not null, kit text, seen_id integer, outcome text,
  settled_in_id integer
);
create index disputes_open on disputes (row_uuid) where outcome is null;
create table held_rows (uuid $key not null, dispute_id integer not null, primary key (uuid, dispute_id));
`

const COPY = `
create table journal (
  id $id, uuid $key not null unique, origin text not null, size integer not null, round integer, head $key,
  content text not null
);
create index journal_round on journal (round, id);
create table shared_rows (
  uuid $key primary key, entity text not null, host_uuid $key, content text, gone integer not null, due integer not null
);
create index shared_rows_host on shared_rows (host_uuid);
create index shared_rows_due on shared_rows (due) where due > 0;
create table lab_disputes (
  id $id, uuid $key not null, user_uuid $key not null, content text not null, changes text, decided_in $key
);
`

const FILES = `
create table awaited_files (
  copy_uuid $key not null, sha256 $key not null, attachment_uuid $key not null, size integer not null,
  primary key (copy_uuid, sha256)
);
`

const LIVE = `
create table file_pieces (
  copy_uuid $key not null, sha256 $key not null, position integer not null, size integer not null,
  content $blob not null, primary key (copy_uuid, sha256, position)
);
`

export const sync: Migration = {
  main: (tx) => runScript(tx, LAB + COPY + FILES),
  live: (tx) => runScript(tx, LIVE),
}
