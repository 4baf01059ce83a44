//! Reads the little that we need from a Java class file.
//!
//! It skips whatever else the file holds, so that a class from a later Java is still read.

pub(super) const PUBLIC: u16 = 0x1;
pub(super) const PRIVATE: u16 = 0x2;
pub(super) const STATIC: u16 = 0x8;
pub(super) const ABSTRACT: u16 = 0x400;

pub(super) struct ClassFile {
    /// The release of Java that it was compiled for.
    pub(super) release: u16,
    pub(super) flags: u16,
    pub(super) name: String,
    /// Its superclass, then its interfaces.
    pub(super) parents: Vec<String>,
    pub(super) methods: Vec<Member>,
    pub(super) source_file: String,
}

pub(super) struct Member {
    pub(super) flags: u16,
    pub(super) name: String,
    pub(super) descriptor: String,
}

struct Reader<'a> {
    rest: &'a [u8],
    /// The body of each constant, by its number.
    constants: Vec<&'a [u8]>,
}

impl ClassFile {
    pub(super) fn read(bytes: &[u8]) -> Option<Self> {
        let mut reader = Reader {
            rest: bytes.strip_prefix(b"\xCA\xFE\xBA\xBE")?.get(2..)?,
            constants: vec![&[]],
        };
        let release = reader.number()?.saturating_sub(44);
        reader.read_constants()?;
        let flags = reader.number()?;
        let name = reader.class()?;
        let parents = [vec![reader.class()?], reader.list(Reader::class)?].concat();
        let _fields = reader.list(Reader::member)?;
        let methods = reader.list(Reader::member)?;
        let source =
            reader.list(Reader::attribute)?.into_iter().find(|(name, _)| name == "SourceFile");
        let source_file = source.and_then(|(_, body)| reader.text_at(body)).unwrap_or_default();
        Some(Self { release, flags, name, parents, methods, source_file })
    }
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.rest.split_off(..count)
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    /// The sizes are those of the Java Virtual Machine Specification, section 4.4.
    fn read_constants(&mut self) -> Option<()> {
        let count = usize::from(self.number()?);
        while self.constants.len() < count {
            let (size, slots) = match self.take(1)? {
                [1] => (usize::from(self.number()?), 1),
                [7 | 8 | 16 | 19 | 20] => (2, 1),
                [15] => (3, 1),
                [3 | 4 | 9..=12 | 17 | 18] => (4, 1),
                [5 | 6] => (8, 2),
                _ => return None,
            };
            let body = self.take(size)?;
            self.constants.extend(std::iter::repeat_n(body, slots));
        }
        Some(())
    }

    fn constant(&self, index: &[u8]) -> Option<&'a [u8]> {
        self.constants.get(usize::from(u16::from_be_bytes(index.try_into().ok()?))).copied()
    }

    fn text_at(&self, index: &[u8]) -> Option<String> {
        Some(String::from_utf8_lossy(self.constant(index)?).into_owned())
    }

    fn text(&mut self) -> Option<String> {
        self.take(2).and_then(|index| self.text_at(index))
    }

    fn class(&mut self) -> Option<String> {
        let index = self.take(2)?;
        Some(self.text_at(self.constant(index)?)?.replace('/', "."))
    }

    fn attribute(&mut self) -> Option<(String, &'a [u8])> {
        let name = self.text()?;
        let size = u32::from_be_bytes(self.take(4)?.try_into().ok()?);
        Some((name, self.take(size as usize)?))
    }

    fn member(&mut self) -> Option<Member> {
        let member = Member { flags: self.number()?, name: self.text()?, descriptor: self.text()? };
        self.list(Self::attribute).map(|_| member)
    }
}
