import { type Migration, runScript } from './migration.ts'

const TABLES = `
alter table aliquots add column derived_from text;
alter table aliquots add column derivative text;
alter table aliquots add column extraction_kit text;
alter table aliquots add column concentration $real;
alter table aliquots add column change_ul $real;
alter table aliquots add column change_mg $real;
alter table aliquots add column remaining_ul $real;
alter table aliquots add column remaining_mg $real;
alter table aliquots add column thaw_count integer not null default 0;
update aliquots set
  remaining_ul = round(sample_size_value_volume * case when tube_status = 'esgotado' then 0 else 1e6 end
    * case sample_size_unit_volume when 'μL' then 1 when 'mL' then 1e3 when 'L' then 1e6 end) / 1e6,
  remaining_mg = round(sample_size_value_weight * case when tube_status = 'esgotado' then 0 else 1e6 end
    * case sample_size_unit_weight when 'μg' then 1e-3 when 'mg' then 1 when 'g' then 1e3 when 'kg' then 1e6 end) / 1e6
  where sample_size_value_volume is not null or sample_size_value_weight is not null;
create table tube_events (
  id $id, uuid $key not null unique, sample_id integer not null references samples (id),
  aliquot_id integer not null references aliquots (id), kind text not null, event_date $key,
  change_ul $real, change_mg $real, thaws integer, amount_text text, from_place text, to_place text,
  derived_tube text, part_of $key, reverses $key, needs_check integer, notes text, extras text,
  version integer not null default 1, created_at $key not null, modified $key not null,
  created_by_id integer references users (id), import_id integer
);
create index tube_events_aliquot on tube_events (aliquot_id);
create index tube_events_sample on tube_events (sample_id);
create index tube_events_part_of on tube_events (part_of) where part_of is not null;
create index tube_events_import on tube_events (import_id) where import_id is not null;
`

export const tubeEvents: Migration = { main: (tx) => runScript(tx, TABLES) }
