import { type Migration, runScript } from './migration.ts'

const MAIN = `
alter table users add column kept_session_id integer;
create table inbox_messages (
  id $id, user_id integer not null references users (id), sender_id integer references users (id),
  answers_id integer references inbox_messages (id) deferrable initially deferred,
  kind text not null, subject text not null, body text not null, link text, created_at text not null,
  read_at text, mail_due_at $key, mail_attempts integer not null default 0
);
create index inbox_messages_user on inbox_messages (user_id, id);
create index inbox_messages_kind on inbox_messages (kind);
create index inbox_messages_answers on inbox_messages (answers_id) where answers_id is not null;
create index inbox_messages_mail on inbox_messages (mail_due_at) where mail_due_at is not null;
create table sign_ups (
  id $id, name text not null, email text not null, institution text,
  adhesion_file_id text not null references files (id), cession_file_id text not null references files (id),
  status text not null default 'pending', reason text, created_at text not null, decided_at text,
  decided_by_id integer references users (id)
);
create unique index sign_ups_pending on sign_ups (email) where status = 'pending';
create table password_requests (user_id integer primary key references users (id), created_at text not null);
`

const LIVE = `
create table reset_codes (
  user_uuid text primary key, epoch integer not null, code_hash text not null, expires_at $key not null
);
`

export const accountsTables: Migration = {
  main: (tx) => runScript(tx, MAIN),
  live: (tx) => runScript(tx, LIVE),
}
