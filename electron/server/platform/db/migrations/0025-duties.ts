import { type Migration, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer`

const TABLES = `
create table permits (
  ${TRACKING}, kind text not null, number text not null, title text, holder text, issued_date $key not null,
  expiry_date $key, notes text
);
create table permit_reminders (permit_uuid $key not null, kind $key not null, due_date $key not null, primary key (permit_uuid, kind, due_date));
alter table attachments add column permit_id integer references permits (id);
create index attachments_permit on attachments (permit_id) where permit_id is not null;
create table findings (
  ${TRACKING}, notice_uuid $key not null, test_uuid $key not null, sample_uuid $key not null, pool_uuid $key,
  subject text not null, listed_name text not null, pathogen text not null, technique text, event_date $key,
  state $key not null, settled_at $key, settled_by text, notified_date $key, authority text, protocol text, remark text
);
create index findings_notice on findings (notice_uuid, state);
create index findings_test on findings (test_uuid);
create index findings_sample on findings (sample_uuid);
create index findings_state on findings (state);
`

export const duties: Migration = { main: (tx) => runScript(tx, TABLES) }
