/* Tests that were recorded together with no run's name had only their change set in common. Its UUID now names their run. */
import { type Migration, runScript } from './migration.ts'

const TRACKING = `id $id, uuid $key not null unique, version integer not null default 1, created_at $key not null,
  modified $key not null, created_by_id integer references users (id), import_id integer`

export const NAME_TYPED_RUNS = `update diagnoses set run_uuid = made.uuid from (
  select h.entity_id, s.uuid from change_sets s join history h on h.change_set_id = s.id
  where s.kind = 'test-run' and h.entity = 'diagnosis' and h.action = 'create'
) as made where diagnoses.id = made.entity_id and diagnoses.run is null`

const TABLES = `
create table assays (${TRACKING}, name text not null, rules text not null);
create table runs (
  ${TRACKING}, name text not null, format text not null, assay_uuid $key not null, rules text not null,
  wells text not null, amount text, notes text, event_date $key, readings text, overrules text, released_at $key,
  released_by $key
);
create index runs_creator on runs (created_by_id);
alter table attachments add column run_id integer references runs (id);
create index attachments_run on attachments (run_id) where run_id is not null;
alter table diagnoses add column run_uuid $key;
${NAME_TYPED_RUNS};
create index diagnoses_run_uuid on diagnoses (run_uuid) where run_uuid is not null;
create index diagnoses_run on diagnoses (run) where run is not null;
`

export const runs: Migration = { main: (tx) => runScript(tx, TABLES) }
