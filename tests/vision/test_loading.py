"""Files as people have them give the picture that a viewer shows; bad ones give one sentence."""

import io
import random
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageOps
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from puzzlelens_solver.errors import InputError
from puzzlelens_vision import loading
from puzzlelens_vision.loading import jpeg, limits
from puzzlelens_vision.loading.files import Encoded, format_of
from puzzlelens_vision.mesh import Mesh
from puzzlelens_vision.text.characters import by_cell

# Ours: `card()` turned a quarter anticlockwise, saved by pillow-heif 1.8 with orientation 6.
HEIC = Path(__file__).parent / "fixtures" / "card-turned.heic"


def card(width=96, height=64):
    """Four colours, so that every turn, mirroring and swap of channels shows."""
    quarters = np.array([[(220, 30, 30), (255, 255, 255)], [(0, 0, 0), (40, 90, 210)]], np.uint8)
    return Image.fromarray(quarters).resize((width, height), Image.Resampling.NEAREST)


def saved(image, format, **settings):
    with io.BytesIO() as file:
        image.save(file, format, **settings)
        return file.getvalue()


def encoded(data):
    return Encoded(format_of(data), data)


def load(data, **settings):
    return loading.load(encoded(data), "x.bin", **settings)


def assert_shows(pixels, image):
    expected = np.asarray(image.convert("RGB"))
    assert (pixels.shape, pixels.dtype, pixels.flags.c_contiguous) == (expected.shape, np.uint8, True)
    assert np.abs(pixels.astype(int) - expected).mean() < 4


def exif(orientation):
    tags = Image.Exif()
    tags[ExifTags.Base.Orientation] = orientation
    return tags


def pdf(size=(595, 842), draw=lambda page: page.rect(10, 10, 20, 20), pages=1, **settings):
    with io.BytesIO() as file:
        document = Canvas(file, size, **settings)
        for _ in range(pages):
            draw(document)
            document.showPage()
        document.save()
        return file.getvalue()


def png_that_claims(width, height):
    data = saved(card(), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def jpeg_that_claims(width, height):
    data = saved(card(), "JPEG")
    at = data.index(b"\xff\xc0") + 5
    return data[:at] + struct.pack(">HH", height, width) + data[at + 4 :]


@pytest.mark.parametrize(
    ("format", "mode", "settings"),
    [
        ("JPEG", "RGB", {}),
        ("JPEG", "RGB", {"progressive": True}),
        ("JPEG", "CMYK", {}),
        ("JPEG", "L", {}),
        ("MPO", "RGB", {"save_all": True, "append_images": [Image.new("RGB", (32, 32))]}),
        ("PNG", "RGB", {}),
        ("PNG", "RGBA", {}),
        ("PNG", "P", {}),
        ("PNG", "1", {}),
        ("GIF", "P", {"save_all": True, "append_images": [Image.new("P", (96, 64))]}),
        ("BMP", "RGB", {}),
        ("WEBP", "RGB", {}),
        ("AVIF", "RGB", {}),
        ("TIFF", "RGB", {"compression": "tiff_lzw"}),
        ("TIFF", "CMYK", {}),
        ("TIFF", "1", {"compression": "group4"}),
        ("JPEG2000", "RGB", {}),
        ("PPM", "RGB", {}),
        ("PDF", "RGB", {}),
        ("PDF", "RGB", {"resolution": 300}),
    ],
)
def test_each_type_gives_one_page_that_looks_the_same(format, mode, settings):
    image = card().convert(mode)
    data = saved(image, format, **settings)
    assert loading.count_pages(encoded(data), "x") == 1
    assert_shows(load(data).pixels, image)


def test_heic_is_turned_once():
    assert_shows(load(HEIC.read_bytes()).pixels, card())


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGB"), ("WEBP", "RGB"), ("TIFF", "RGB")]
)
def test_exif_orientation_is_applied(format, mode, orientation):
    data = saved(card().convert(mode), format, exif=exif(orientation))
    shown = ImageOps.exif_transpose(Image.open(io.BytesIO(saved(card(), "PNG", exif=exif(orientation)))))
    assert_shows(load(data).pixels, shown)
    assert_shows(loading.load(Image.open(io.BytesIO(data)), "x").pixels, shown)


@pytest.mark.parametrize("order", "<>")
def test_the_short_way_reads_exif_in_either_byte_order_and_after_xmp(order):
    tags = exif(6)
    tags.endian = order
    data, xmp = saved(card(), "JPEG", exif=tags), b"http://ns.adobe.com/xap/1.0/\0<x/>"
    data = data[:2] + b"\xff\xe1" + struct.pack(">H", len(xmp) + 2) + xmp + data[2:]
    assert_shows(jpeg.decode(encoded(data), limits.READING_PIXELS)[0], card().rotate(-90, expand=True))


@pytest.mark.parametrize("block", [b"Exif\0\0MM\0*\xff\xff\xff\xff", b"Exif\0\0nonsense", exif(9).tobytes()])
def test_damaged_exif_is_passed_over(block):
    assert_shows(load(saved(card(), "JPEG", exif=block)).pixels, card())


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_what_is_transparent_is_white(mode):
    ink = Image.new("RGBA", (8, 8), (0, 0, 0, 0))
    ink.paste((0, 0, 0, 255), (0, 0, 4, 8))
    pixels = load(saved(ink.quantize() if mode == "P" else ink.convert(mode), "PNG")).pixels
    assert (pixels[:, :4] == 0).all()
    assert (pixels[:, 4:] == 255).all()


@pytest.mark.parametrize(
    ("format", "dtype", "white"),
    [("PNG", "<u2", 65535), ("PNG", "<u2", 4095), ("TIFF", ">u2", 65535), ("TIFF", "f4", 1), ("TIFF", "i4", 65535)],
)
def test_deep_samples_are_scaled_and_not_clipped(format, dtype, white):
    grey = card().convert("L")
    assert_shows(load(saved(Image.fromarray((np.asarray(grey) / 255 * white).astype(dtype)), format)).pixels, grey)


@pytest.mark.parametrize(
    "change",
    [
        lambda a: a,
        lambda a: a / 255,
        lambda a: a.astype(float),
        lambda a: a.astype(np.uint16) * 257,
        lambda a: a.astype(int),
        lambda a: np.asfortranarray(a),
        lambda a: np.dstack([a, np.full(a.shape[:2], 255, np.uint8)]),
    ],
)
def test_arrays_of_any_type(change):
    assert_shows(loading.load(change(np.asarray(card())), "x").pixels, card())


@pytest.mark.parametrize("array", [np.zeros(5), np.zeros((0, 4, 3)), np.zeros((4, 4, 7)), np.array([["a"]])])
def test_an_array_that_is_no_picture_is_refused(array):
    with pytest.raises(InputError, match=r"^x (holds|has no pixels)"):
        loading.load(array, "x")


@pytest.mark.parametrize(("format", "mode"), [("JPEG", "RGB"), ("JPEG", "CMYK"), ("PNG", "RGB"), ("PNG", "P")])
@pytest.mark.parametrize("reduction", [2, 4])
def test_a_picture_over_the_budget_is_reduced(format, mode, reduction):
    image = card(640, 384).convert(mode)
    picture = load(saved(image, format, exif=exif(3)), budget=640 * 384 // reduction**2)
    assert picture.reduction == reduction
    assert_shows(picture.pixels, image.convert("RGB").rotate(180).reduce(reduction))


@pytest.mark.parametrize("format", ["TIFF", "PDF"])
def test_each_page_loads_alone_and_travels_alone(format):
    pages = [card(), card(40, 80).convert("L"), card().rotate(180)]
    file = encoded(saved(pages[0], format, save_all=True, append_images=pages[1:]))
    assert loading.count_pages(file, "x") == 3
    for index, page in enumerate(pages):
        pixels, excerpt = loading.load(file, "x", index).pixels, loading.excerpt(file, "x", index)
        assert_shows(pixels, page)
        assert loading.count_pages(excerpt, "x") == 1
        assert np.array_equal(loading.load(excerpt, "x").pixels, pixels)


def test_a_drawn_page_is_rendered_at_200_dpi_and_a_tiny_one_finer():
    assert load(pdf((612, 792))).pixels.shape == (2200, 1700, 3)
    assert load(pdf((50, 50))).pixels.shape == (1200, 1200, 3)


def test_a_scan_within_a_scaled_form_keeps_its_resolution():
    def draw(page):
        page.beginForm("scan", 0, 0, 576, 576)
        page.drawImage(ImageReader(card(1600, 1600)), 0, 0, 576, 576)
        page.endForm()
        page.scale(0.5, 0.5)
        page.doForm("scan")

    assert load(pdf((288, 288), draw)).pixels.shape == (1600, 1600, 3)


def test_a_scan_with_text_over_it_keeps_its_finer_resolution():
    def draw(page):
        page.drawImage(ImageReader(card(1600, 1600)), 0, 0, 288, 288)
        page.drawString(10, 10, "recognised text")

    assert load(pdf((288, 288), draw)).pixels.shape == (1600, 1600, 3)


def test_a_scan_in_layers_is_rendered_as_finely_as_its_mask_may_be():
    def draw(page):
        for layer in card(600, 600), card(600, 600).rotate(180):  # 100 dpi
            page.drawImage(ImageReader(layer), 0, 0, 432, 432)

    assert load(pdf((432, 432), draw)).pixels.shape == (1800, 1800, 3)


def test_a_pdf_is_read_whatever_follows_its_end():
    assert np.array_equal(load(pdf((72, 72)) + bytes(100_000)).pixels, load(pdf((72, 72))).pixels)


def test_a_cut_off_pdf_that_pdfium_would_open_is_refused():
    body = pdf(pages=3)
    for_the_web = body[:9] + body[body.rindex(b"trailer") : body.rindex(b"startxref")] + body[9:]
    with pytest.raises(InputError, match=r"x\.bin is cut off"):
        load(for_the_web[: for_the_web.rindex(b"stream\n")])


def test_painted_characters_come_with_their_place_and_style():
    def draw(page):
        page.setFont("Helvetica", 18)
        page.drawString(108, 108, "7")
        page.setFillColorRGB(1, 1, 1)
        page.drawString(108, 108, "3")
        page.setFillColorRGB(0, 0, 1)
        page.setFont("Times-Bold", 9)
        page.scale(4, 4)
        page.drawString(72, 72, "B")

    loaded = load(pdf((432, 432), draw))
    cells = by_cell(Mesh.from_corners([(0, 0), (1200, 0), (1200, 1200), (0, 1200)], 3), loaded.characters)
    assert {cell: [(each.text, *each[3:]) for each in found.large + found.small] for cell, found in cells.items()} == {
        (2, 0): [("7", "Helvetica", 50, (0, 0, 0))],
        (0, 2): [("B", "Times-Bold", 100, (0, 0, 255))],
    }
    assert loaded.is_drawn
    assert 30 < cells[2, 0].small[0].height < 40


def test_a_scans_hidden_text_is_left_out_and_a_stamp_is_not():
    def draw(page):
        page.drawString(20, 200, "Under 1")
        page.drawImage(ImageReader(Image.open(io.BytesIO(noise("PNG")))), 0, 0, 288, 288)
        page.drawString(20, 20, "Copy 2")
        page.drawString(20, 100, "Invisible 3", mode=3)

    loaded = load(pdf((288, 288), draw))
    assert ([phrase.text for phrase in loaded.phrases], loaded.is_drawn) == (["Copy 2"], False)
    assert [character.text for character in loaded.characters] == ["2"]


@pytest.mark.parametrize("size", [(14400, 14400), (10**6, 10**6), (10**6, 1)])
def test_a_huge_page_is_rendered_to_the_budget(size):
    height, width, _ = load(pdf(size)).pixels.shape
    assert 20_000 < height * width < limits.READING_PIXELS * 1.001


def test_a_pdf_that_only_restricts_printing_is_read():
    assert load(pdf((72, 72), encrypt=StandardEncryption("", "owner", canPrint=0))).pixels.min() < 100


def noise(format, **settings):
    return saved(Image.frombytes("RGB", (64, 64), random.Random(0).randbytes(64 * 64 * 3)), format, **settings)


@pytest.mark.parametrize("format", ["JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "PDF", "HEIF"])
@pytest.mark.parametrize("kept", [0.05, 0.5, 0.9])
def test_a_cut_off_file_is_refused(format, kept, capfd):
    data = HEIC.read_bytes() if format == "HEIF" else noise(format)
    with pytest.raises(InputError, match=r"^x\.bin is (damaged or )?cut off\.$"):
        load(data[: int(len(data) * kept)])
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_cut_off_tiff_does_not_pass_for_a_shorter_one(compression, capfd):
    data = noise("TIFF", save_all=True, append_images=[card(), card()], compression=compression)
    for end in range(len(data) - 200, 200, -len(data) // 40):
        file = encoded(data[:end])
        with pytest.raises(InputError):
            for index in range(loading.count_pages(file, "x")):
                loading.load(file, "x", index)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf(encrypt="secret"), "is encrypted"),
        (lambda: b"%PDF-1.4\nnonsense\n%%EOF\n", "is damaged"),
        (lambda: png_that_claims(60_000, 60_000), "has more pixels than the limit of 250 megapixels"),
        (lambda: jpeg_that_claims(16_000, 16_000), "has more pixels than the limit of 250 megapixels"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(make, cause):
    with pytest.raises(InputError, match=f"^x.bin {cause}"):
        load(make())


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(loading, "MAX_PAGES", 2)
    with pytest.raises(InputError, match="x has more pages than the limit of 2"):
        loading.count_pages(encoded(pdf(pages=3)), "x")


def test_pillows_own_limit_neither_binds_us_nor_is_changed(monkeypatch):
    data = saved(card(), "PNG")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert load(data).pixels.shape == (64, 96, 3)
    assert Image.MAX_IMAGE_PIXELS == 10


@pytest.mark.parametrize("format", ["JPEG", "PNG"])
def test_a_header_with_any_bytes_changed_gives_a_picture_or_our_error(format):
    rng, clean, outcomes = random.Random(1), saved(card(16, 16), format, exif=exif(6)), set()
    for _ in range(300):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 3)):
            data[rng.randrange(4, min(len(data), 260))] = rng.randrange(256)
        try:
            outcomes.add(load(bytes(data), budget=10**5).pixels.ndim)
        except InputError:
            outcomes.add("refused")
    assert outcomes == {3, "refused"}


@pytest.mark.parametrize("text", [b"BMW puzzles\n3:a__a", b'{"title": "see %PDF-1.4"}', b"P1 12\n53..7....", b""])
def test_text_is_not_taken_for_a_picture(text):
    assert format_of(text) is None
