import { type Migration, runScript } from './migration.ts'

const MAIN = `
create table attachments (
  id $id, uuid $key not null unique, host_id integer references hosts (id), sample_id integer references samples (id),
  diagnosis_id integer references diagnoses (id), name text not null, size integer not null, sha256 $key not null,
  version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer
);
create index attachments_host on attachments (host_id) where host_id is not null;
create index attachments_sample on attachments (sample_id) where sample_id is not null;
create index attachments_diagnosis on attachments (diagnosis_id) where diagnosis_id is not null;
create index tombstones_attachments on tombstones (entity_id) where entity = 'attachment';
create table attachment_chunks (
  sha256 $key not null, position integer not null, content $blob not null, primary key (sha256, position)
);
`

export const attachmentTables: Migration = { main: (tx) => runScript(tx, MAIN) }
