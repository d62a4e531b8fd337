//! The table of runs as Parquet, with the dictionary in its metadata.

use std::io::Write;
use std::sync::Arc;

use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::data_type::{ByteArray, ByteArrayType, DoubleType, Int64Type};
use parquet::errors::Result;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::columns::{Column, Field, Holds};
use crate::study::{Results, Row};

const ROWS_A_GROUP: usize = 65_536;

pub fn write(out: impl Write + Send, results: &Results, columns: &[Column]) -> Result<()> {
    let fields = columns.iter().map(|column| field(column).map(Arc::new)).collect::<Result<_>>()?;
    let schema = Type::group_type_builder("runs").with_fields(fields).build()?;
    let meaning = |column: &Column| KeyValue::new(column.name.into(), column.meaning.to_string());
    let properties = WriterProperties::builder()
        .set_key_value_metadata(Some(columns.iter().map(meaning).collect()))
        .build();
    let mut file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties))?;
    for rows in results.rows().collect::<Vec<_>>().chunks(ROWS_A_GROUP) {
        let mut group = file.next_row_group()?;
        for column in columns {
            let mut writer = group.next_column()?.expect("the schema came from these columns");
            fill(&mut writer, column, rows)?;
            writer.close()?;
        }
        group.close()?;
    }
    file.close().map(drop)
}

fn field(column: &Column) -> Result<Type> {
    let (physical, logical) = match column.holds {
        Holds::Integer => (Physical::INT64, None),
        Holds::Float => (Physical::DOUBLE, None),
        Holds::Text => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
    };
    Type::primitive_type_builder(column.name, physical)
        .with_logical_type(logical)
        .with_repetition(Repetition::OPTIONAL)
        .build()
}

fn fill(writer: &mut SerializedColumnWriter, column: &Column, rows: &[&Row]) -> Result<usize> {
    let (mut wholes, mut numbers, mut texts) = (Vec::new(), Vec::new(), Vec::new());
    let mut present = Vec::new();
    for field in rows.iter().map(|row| (column.field)(row)) {
        present.push(i16::from(field.is_some()));
        match field {
            Some(Field::Whole(whole)) => wholes.push(whole),
            Some(Field::Number(number)) => numbers.push(number),
            Some(Field::Text(words)) => texts.push(ByteArray::from(words.into_bytes())),
            None => {}
        }
    }
    let present = Some(&present[..]);
    match column.holds {
        Holds::Integer => writer.typed::<Int64Type>().write_batch(&wholes, present, None),
        Holds::Float => writer.typed::<DoubleType>().write_batch(&numbers, present, None),
        Holds::Text => writer.typed::<ByteArrayType>().write_batch(&texts, present, None),
    }
}
