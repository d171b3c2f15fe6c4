//! What holds for every board and every input.

use proptest::{prelude::*, test_runner::RngSeed};
use tilelab_core::{Board, Move, MoveStyle, Shape, Shuffler};
use tilelab_notation::{
    Field, InputFormat, ReadError, ReadOptions, Reader, WrittenMoves, WrittenSolution, grid_lines,
    only, read_goal,
};

fn boards(sides: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = Board> {
    (sides.clone(), sides, any::<u64>()).prop_map(|(rows, cols, seed)| {
        Shuffler::new(seed).arrangement(Shape::new(rows, cols).unwrap())
    })
}

fn rows(board: &Board, blank: &str, separator: &str) -> Vec<String> {
    let cell = |&tile: &u16| if tile == 0 { blank.to_owned() } else { tile.to_string() };
    let row = |tiles: &[u16]| tiles.iter().map(cell).collect::<Vec<_>>().join(separator);
    board.tiles().chunks(board.shape().cols()).map(row).collect()
}

fn read_board(text: &str, size: Option<Shape>) -> Result<Board, ReadError> {
    only(Reader::new("f", text.as_bytes()).sized(size)).map(|entry| entry.board)
}

fn read_all(text: &str) -> Result<Vec<Board>, String> {
    Reader::new("f", text.as_bytes())
        .map(|entry| entry.map(|entry| entry.board.clone()).map_err(|error| error.to_string()))
        .collect()
}

/// Arbitrary bytes seldom get past the first line; these pieces do.
fn near_boards() -> impl Strategy<Value = String> {
    let pieces = "0~1~2~3~4~10~x~-1~ ~ ~\n~\n~\n\n~,~;~\t~/~|~[~]~{~}~(~)~\"~'~:~=~#~.~é~“~\\~->~/*~*/~A~\
        goal~size~first~rows~board~id~2x3~123405~1 2 3~4 0 5~3 0~1 2~0,1,2,3~a,b,c,d~{\"~\":~{\"board\":~\
        [[1,2],[3,0]]~null~1. ~**~LU~starting positions for each tile:~goal positions:";
    let piece = prop::sample::select(Vec::from_iter(pieces.split('~')));
    prop::collection::vec(piece, 0..30).prop_map(|pieces| pieces.concat())
}

fn options() -> impl Strategy<Value = ReadOptions> {
    let fields =
        [(Field::Board, "1"), (Field::Board, "board.2"), (Field::Id, "1"), (Field::Goal, "")];
    let size = prop::option::weighted(0.2, boards(1..=3));
    let field = prop::option::weighted(0.2, prop::sample::select(fields.to_vec()));
    let blank = prop::option::weighted(0.1, prop::sample::select(&["3", "#", "é"]));
    (size, field, blank, 0..20_usize, 0..8).prop_map(|(size, field, blank, format, mode)| {
        ReadOptions {
            size: size.as_ref().map(Board::shape),
            format: InputFormat::ALL.get(format).copied().unwrap_or_default(),
            fields: Vec::from_iter(field.map(|(field, path)| (field, path.to_owned()))),
            blank: blank.map(str::to_owned),
            pairs: mode == 0,
            is_typed: mode == 1,
            ..ReadOptions::default()
        }
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn forms_that_show_the_shape_read_back(board in boards(1..=6)) {
        for text in [board.to_string(), format!("[[{}]]", rows(&board, "null", ",").join("],["))] {
            // A list of one row could also be a list of one board.
            let size = (board.shape().rows() == 1 && text.starts_with('[')).then_some(board.shape());
            prop_assert_eq!(read_board(&text, size), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn flat_forms_read_back_with_a_size(board in boards(1..=6), id in 36..99) {
        let size = Some(board.shape());
        let flat = |blank, separator| rows(&board, blank, separator).join(separator);
        let mut forms = vec![flat("0", ","), flat("x", " "), format!("[{}]", flat("None", ", "))];
        if board.shape().cells() > 3 {
            forms.extend([format!("{id} {}", flat("0", " ")), flat("", ";")]);
        }
        if board.shape().cells() <= 10 {
            forms.push(flat("0", ""));
        }
        for text in forms {
            prop_assert_eq!(read_board(&text, size), Ok(board.clone()), "{}", text);
        }
    }

    #[test]
    fn files_of_grids_read_back(boards in prop::collection::vec(boards(2..=5), 1..4)) {
        let forms: [fn(&Board) -> String; 3] = [
            |board| grid_lines(board, "_").join("\n") + "\n\n",
            |board| rows(board, "", ",").join("\r\n") + "\r\n,,\r\n",
            |board| format!("{} {}\n{}\n", board.shape().rows(), board.shape().cols(), grid_lines(board, "0").join("\n")),
        ];
        for form in forms {
            let text: String = boards.iter().map(form).collect();
            prop_assert_eq!(read_all(&text), Ok(boards.clone()), "{}", text);
        }
    }

    #[test]
    fn boards_of_one_shape_need_no_separator(side in 2..=4_usize, count in 1..6_usize, seed: u64) {
        let mut shuffler = Shuffler::new(seed);
        let boards: Vec<Board> = (0..count).map(|_| shuffler.arrangement(Shape::new(side, side).unwrap())).collect();
        let grids: String = boards.iter().map(|board| grid_lines(board, "0").join("\n") + "\n").collect();
        let lines: String = boards.iter().map(|board| rows(board, "0", " ").join(" ") + "\n").collect();
        for text in [format!("{count}\n{grids}"), grids, lines] {
            prop_assert_eq!(read_all(&text), Ok(boards.clone()), "{}", text);
        }
    }

    /// A no-break space at the end of each line keeps it from the one-pass parser.
    #[test]
    fn plain_lines_read_as_any_others(
        boards in prop::collection::vec((boards(1..=3), 0..6_usize), 1..6),
        (place, slip) in (any::<prop::sample::Index>(), prop::sample::select(&["", "", "1", " ", ",", "/", "]", "["])),
        options in options(),
    ) {
        let line = |(board, form): &(Board, usize)| match form {
            0 => format!("[[{}]]", rows(board, "0", ", ").join("], [")),
            1 => format!("[{}]", rows(board, "0", ",").join(",")),
            2 => rows(board, "0", "").concat(),
            3 => rows(board, "0", " ").join(", "),
            _ => board.to_string(),
        };
        let mut text = String::from_iter(boards.iter().map(|board| (line(board) + "\n").repeat(3)));
        text.insert_str(place.index(text.len()), slip);
        // With other signs round it, a year is a title.
        prop_assume!(!text.lines().any(|line| line.starts_with("20")));
        let read = |text: &str| {
            let options = ReadOptions { fields: Vec::new(), ..options.clone() };
            let reader = Reader::new("f", text.as_bytes()).with_options(options);
            Vec::from_iter(reader.map(|it| it.and_then(|it| it.puzzle(None)).ok()))
        };
        prop_assert_eq!(read(&text), read(&text.replace('\n', "\u{a0}\n")), "{}", text);
    }

    /// To fuzz for longer, set PROPTEST_CASES and PROPTEST_RNG_SEED.
    #[test]
    fn any_bytes_give_a_board_or_an_error(bytes: Vec<u8>, text in near_boards(), options in options()) {
        for input in [&bytes[..], text.as_bytes()] {
            let count = Reader::new("f", input).with_options(options.clone()).take(1000).count();
            prop_assert!((1..1000).contains(&count));
        }
        // A comment that is never closed is a fault of its own on the same line.
        crate::doubts::assert_advice_works(&text.replace("/*", ""));
        let start = "1 2 3/4 0 5".parse().unwrap();
        if let Ok(solution) = WrittenSolution::read(&text, &start) {
            prop_assert!(solution.play(&start, MoveStyle::Blank).0.len() <= solution.length);
        }
        if let Err(error) = read_goal(&text, options.size) {
            prop_assert!(error.line > 0 && !error.cause.is_empty());
        }
    }

    #[test]
    fn moves_read_back_in_each_style(start in boards(2..=5), steps in prop::collection::vec(0..4_usize, 0..60)) {
        let mut board = start.clone();
        let moves: Vec<Move> = steps.into_iter().map(|step| Move::ALL[step]).filter(|&step| board.slide(step).is_some()).collect();
        for &style in MoveStyle::ALL {
            let written = WrittenMoves::read(&style.write(&start, &moves)).unwrap();
            prop_assert_eq!(written.to_moves(&start, style), (moves.clone(), None));
        }
    }
}

#[test]
fn the_largest_grids_read_back() {
    for shape in ["256x256", "32768x2", "2x32768"] {
        let board = Shuffler::new(1).arrangement(shape.parse().unwrap());
        let grid = grid_lines(&board, "0").join("\n") + "\n";
        assert!(read_all(&grid.repeat(2)) == Ok(vec![board; 2]), "{shape}");
    }
}

#[test]
fn moves_as_words_and_mistakes() {
    for text in
        ["['Up','Left','Left']", "up left left", "u, l, l", "UL2", "UP -> LEFT -> LEFT", "↑←←"]
    {
        assert_eq!(
            WrittenMoves::read(text),
            Ok(WrittenMoves::Directions(vec![Move::Up, Move::Left, Move::Left]))
        );
    }
    for (text, cause) in [
        ("ULX", "\"X\" is not a move (at character 3)"),
        ("R99999999999", "a repeat count must be"),
        ("R0", "a repeat count must be"),
        ("U 3", "directions and tile numbers are mixed"),
        ("-3", "a negative number"),
    ] {
        assert!(WrittenMoves::read(text).unwrap_err().to_string().starts_with(cause), "{text}");
    }
}
