-- How are dice and boxes written? This is pipeline/game/notation.py, for DuckDB clients.

-- Dice as text, with digits for the glyphs of dice and spaces for the dashes between them.
create macro internal.plain_dice(dice) as
regexp_replace(translate(dice::varchar, '⚀⚁⚂⚃⚄⚅', '123456'), '(\d)(?:\p{Pd}| \p{Pd} )', '\1 ', 'g');

-- Dice as a list, or as text such as '1 1 6 6 6', '11666' or '1-1-6-6-6', become a list of one text per die.
create macro internal.split_dice(dice) as regexp_extract_all(
    internal.plain_dice(dice),
    case
        -- They are written together if the text has one word, of digits.
        when
            not ends_with(typeof(dice), ']')
            and regexp_full_match(dice::varchar, '[\s\pZ,;/\[\]()]*[\d⚀-⚅]+[\s\pZ,;/\[\]()]*')
            then '\d'
        else '[^\s\pZ,;/\[\]()]+'
    end
);

-- Null if these are so many dice; else what is wrong with them.
create macro internal.dice_problem(faces, wanted) as coalesce(
    'a die shows 1 to 6, not ' || list_filter(faces, lambda face: not regexp_full_match(face, '[1-6]'))[1] || '.',
    case
        when len(faces) is distinct from wanted
            then concat('expected ', wanted, ' dice, got ', coalesce(len(faces), 0), '.')
    end
);

-- The pattern for every alphabet takes a millisecond to compile. As a constant it would be, at each step of planning.
create macro internal.non_letters(typed) as case
    when strlen(typed) = length(typed) then '[^a-z0-9]'
    else '[^\pL\pN]'
end;

-- Which of a game's spellings a name is: as it stands, or by its letters and digits alone. Null if it is none.
create macro internal.spelling(spellings, typed) as coalesce(
    list_position(spellings, typed),
    list_position(spellings, regexp_replace(lower(nfc_normalize(typed)), internal.non_letters(typed), '', 'g'))
);

-- Boxes as a list, or as text such as 'ones, full house' or 'ones full_house', become a list of one name per box.
create macro internal.split_boxes(spellings, boxes) as flatten(list_transform(
    regexp_split_to_array(boxes::varchar, '\s*[,;|\[\](){}\x27"]\s*'),
    lambda piece: case
        when internal.spelling(spellings, piece) is null then regexp_extract_all(piece, '[^\s\pZ]+')
        else [piece]
    end
));

-- What is wrong with a name that does not mean one box: that it could be the `choices`, or else the likeliest box.
create macro internal.box_problem(game_name, boxes, choices, typed) as coalesce(
    '''' || typed || ''' could be ' || choices || '.',
    format('{} has no box ''{}''. Did you mean {}?', game_name, coalesce(typed, ''), boxes[
        list_grade_up(list_transform(boxes, lambda known: jaro_winkler_similarity(known, lower(typed))), 'desc')[1]
    ])
);
